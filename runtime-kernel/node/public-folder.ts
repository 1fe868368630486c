import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The bytes that a site served from `folder` would give for a URL. It never uses the network. */
export async function readUrl(folder: string | URL, text: string): Promise<Uint8Array> {
  const url = new URL(text, "http://localhost/");
  if (url.protocol === "file:") return readFile(url);
  if (url.protocol === "data:" || url.protocol === "blob:") {
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
  const root = typeof folder === "string" ? folder : fileURLToPath(folder.href);
  return readFile(join(root, join("/", decodeURIComponent(url.pathname))));
}
