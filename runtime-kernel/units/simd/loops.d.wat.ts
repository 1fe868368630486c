/** The build assembles the text into these. */
declare const bytes: readonly number[];
export default bytes;
