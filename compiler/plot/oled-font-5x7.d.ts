declare module "oled-font-5x7" {
  /** Each glyph is `width` columns of dots, with the top one in the lowest bit. */
  const font: { width: number; height: number; lookup: string[]; fontData: number[] };
  export default font;
}
