import { checkUpload } from "../src/upload";

test("rejects an upload that exceeds 5 MB", (): void => {
  expect(() => checkUpload(6 * 1024 * 1024)).toThrow("The file is too large");
});
