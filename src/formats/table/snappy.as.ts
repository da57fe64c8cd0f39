// Undoes Snappy within this module's memory, so that the output can be read where it lies.

/** Copies may run this far past their end, so the caller leaves as much room after the input and the output. */
export const SLACK: i32 = 32;

/** False if the input is damaged, or does not fill the output exactly. */
export function uncompress(input: usize, inputEnd: usize, start: usize, end: usize): bool {
  let output = start;
  // The length, which the caller knows already.
  while (input < inputEnd && load<u8>(input++) >= 0x80) {}
  while (input < inputEnd) {
    const tag = <usize>load<u8>(input++);
    const kind = tag & 3;
    let length = (tag >> 2) + 1;
    if (kind === 0) {
      if (length > 60) {
        const bytes = <u32>length - 60;
        length = <usize>(load<u32>(input) & (0xffffffff >>> (32 - 8 * bytes))) + 1;
        input += <usize>bytes;
      }
      if (input > inputEnd || length > inputEnd - input || length > end - output) return false;
      if (length <= 16) v128.store(output, v128.load(input));
      else memory.copy(output, input, length);
      input += length;
    } else {
      let offset = <usize>load<u32>(input);
      if (kind === 1) {
        length = ((tag >> 2) & 7) + 4;
        offset = ((tag >> 5) << 8) | (offset & 0xff);
      } else if (kind === 2) offset &= 0xffff;
      input += kind + <usize>(kind === 3);
      if (offset === 0 || offset > output - start || length > end - output) return false;
      if (offset >= 16) {
        for (let at: usize = 0; at < length; at += 16) v128.store(output + at, v128.load(output + at - offset));
      } else {
        for (let at: usize = 0; at < length; at++) store<u8>(output + at, load<u8>(output + at - offset));
      }
    }
    output += length;
  }
  return input === inputEnd && output === end;
}
