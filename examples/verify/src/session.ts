const SESSION_TIMEOUT_MS = 45_000;

export function endIdleSession(idleMs: number): string | undefined {
  return idleMs > SESSION_TIMEOUT_MS ? "Your session has ended." : undefined;
}
