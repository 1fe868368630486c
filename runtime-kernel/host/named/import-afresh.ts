import { uncached } from "../loading/downloads.ts";

const FAILED_URL = /dynamically imported module: (https?:\S+)$/;

/** By URL, so that a module has one copy, and its records keep their identity. */
const copies = /* @__PURE__ */ new Map<string, Promise<object>>();

/**
 * Firefox never asks again for a module that has failed. Its error names the URL that the bundler
 * chose, so this imports that under another. Where that fails too, it throws the first error.
 */
export async function importAfresh(error: unknown): Promise<object> {
  const [, url] = FAILED_URL.exec(`${error}`) ?? [];
  if (!url) throw error;
  if (!copies.has(url)) {
    copies.set(url, import(/* @vite-ignore */ /* webpackIgnore: true */ uncached(url)));
  }
  return copies.get(url)!.catch(() => {
    copies.delete(url);
    throw error;
  });
}
