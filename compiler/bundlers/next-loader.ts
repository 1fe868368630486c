/** A loader that puts given text in a module's place. Turbopack runs it in a process of its own. */
export default function replace(this: { getOptions(): { code: string } }): string {
  return this.getOptions().code;
}
