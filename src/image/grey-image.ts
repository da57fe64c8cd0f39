/** One byte a pixel, row by row from the top left; 0 is black and 255 is white. */
export interface GreyImage {
  width: number;
  height: number;
  pixels: Uint8Array;
}
