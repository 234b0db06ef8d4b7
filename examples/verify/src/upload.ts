const MAX_UPLOAD_BYTES = 5 * 1024 * 1024;

// Rejects an upload that exceeds the limit.
export function checkUpload(bytes: number): void {
  if (bytes > MAX_UPLOAD_BYTES) throw new Error("The file is too large");
}
