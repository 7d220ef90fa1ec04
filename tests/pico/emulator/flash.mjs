// The flash chip, which in rp2040js cannot be written and has no wait states.

// The W25Q16JV's typical times.
const ERASE_S_PER_BYTE = 45e-3 / 4096;
const PROGRAM_S_PER_BYTE = 0.4e-3 / 256;

// These two stand in for the Pico SDK's functions, and return the seconds that they take.
export function erase(mcu, [offset, size]) {
  mcu.flash.fill(0xff, offset, offset + size);
  return size * ERASE_S_PER_BYTE;
}

export function program(mcu, [offset, source, size]) {
  for (let at = 0; at < size; at++) mcu.flash[offset + at] &= mcu.readUint8(source + at);
  return size * PROGRAM_S_PER_BYTE;
}

// The data sheet's cache in front of it: 16 kB, in 1,024 sets of two 8-byte lines.
export function modelCache(mcu, onMiss) {
  const ways = new Int32Array(2 * 1024).fill(-1); // of each pair, the first was used last
  function touch(address) {
    if (address >>> 24 !== 0x10) return;
    const line = address >>> 3;
    const set = 2 * (line & 1023);
    if (ways[set] === line) return;
    if (ways[set + 1] !== line) onMiss();
    ways[set + 1] = ways[set];
    ways[set] = line;
  }
  mcu.core.readUint32 = (address) => (touch(address), mcu.readUint32(address));
  mcu.core.readUint16 = (address) => (touch(address), mcu.readUint16(address));
  mcu.core.readUint8 = (address) => (touch(address), mcu.readUint8(address));
}
