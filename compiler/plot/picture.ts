import { encode, type ImageData } from "fast-png";
import font from "oled-font-5x7";

export type Colour = readonly [red: number, green: number, blue: number];

/** Each dot of the font is this many pixels a side. */
const DOT = 2;
const ADVANCE = (font.width + 1) * DOT;
const TEXT_HEIGHT = font.height * DOT;

/** Rectangles and text on a bitmap. */
export class Picture {
  readonly #image: ImageData;

  constructor(width: number, height: number, background: Colour) {
    this.#image = { width, height, data: new Uint8Array(width * height * 4).fill(255) };
    this.fill(0, 0, width, height, background);
  }

  /** What falls outside the picture is left out. */
  fill(left: number, top: number, width: number, height: number, colour: Colour): void {
    const image = this.#image;
    for (let y = Math.max(top, 0); y < Math.min(top + height, image.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, image.width); x++) {
        image.data.set(colour, (y * image.width + x) * 4);
      }
    }
  }

  /** `anchor` is 0 for text that starts at `x`, 0.5 for centred text and 1 for text that ends there. */
  text(text: string, x: number, middle: number, colour: Colour, anchor = 0): void {
    const characters = Array.from(text);
    const left = Math.round(x - characters.length * ADVANCE * anchor);
    const top = middle - TEXT_HEIGHT / 2;
    for (const [place, character] of characters.entries()) {
      const glyph = font.lookup.indexOf(font.lookup.includes(character) ? character : "?");
      for (let column = 0; column < font.width; column++) {
        const dots = font.fontData[glyph * font.width + column];
        for (let row = 0; row < font.height; row++) {
          if (!(dots & (1 << row))) continue;
          this.fill(left + place * ADVANCE + column * DOT, top + row * DOT, DOT, DOT, colour);
        }
      }
    }
  }

  png(): Uint8Array {
    return encode(this.#image);
  }
}
