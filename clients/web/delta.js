// Builds each picture of env.show from the one before; docs/protocol.md gives the format.
import { HEIGHT, WIDTH } from "./screen.js";

const KNOWN_COLOUR = 0xa0;
const NEW_COLOUR = 0xf0;
const BLACK = 0xff000000;

/** @param {number} rgb four bits of each */
const pixelOf = (rgb) => BLACK | (((rgb >> 8) | ((rgb & 0xf0) << 4) | ((rgb & 15) << 16)) * 17);

const blank = () => new Uint32Array(WIDTH * HEIGHT).fill(BLACK);

export class DeltaReader {
  constructor() {
    this.before = blank();
    this.now = blank();
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {ImageData} good until the next
   */
  read(bytes) {
    const [before, now] = ([this.before, this.now] = [this.now, this.before]);
    const shifts = new DataView(bytes.buffer, bytes.byteOffset);
    const offsets = [0, shifts.getInt16(0), shifts.getInt16(2), -WIDTH, -1];
    const colours = [];
    for (let i = 4, at = 0; i < bytes.length; ) {
      const code = bytes[i++];
      if (code >= NEW_COLOUR) {
        colours.push((now[at++] = pixelOf(((code & 15) << 8) | bytes[i++])));
      } else if (code >= KNOWN_COLOUR) {
        now[at++] = colours[code - KNOWN_COLOUR];
      } else {
        const source = code >> 5 < 3 ? before : now;
        const offset = offsets[code >> 5];
        const end = at + (code & 31 || (bytes[i++] << 8) | bytes[i++]);
        for (; at < end; at++) now[at] = source[at + offset];
      }
    }
    return new ImageData(new Uint8ClampedArray(now.buffer), WIDTH, HEIGHT);
  }
}
