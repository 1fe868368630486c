/** Resolves a file against the URL of a folder, with or without its closing slash. */
export function urlOf(folder: string | URL, file: string): string {
  return `${folder}`.replace(/[^/]$/, "$&/") + file;
}
