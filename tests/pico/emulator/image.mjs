// What build.sh has made, in the folder that the command line names.
import fs from 'node:fs';
import { createRequire } from 'node:module';

const folder = process.argv[2];
const linesOf = (name) => fs.readFileSync(`${folder}/${name}`, 'utf8').trim().split('\n');

export const { BasePeripheral, GPIOPinState, RP2040, USBCDC } = createRequire(`${folder}/`)('rp2040js');

export const bootRom = Uint32Array.from(linesOf('bootrom.txt'), Number);

// Where MicroPython's functions begin, by name.
export const addressOf = Object.fromEntries(
  linesOf('symbols.txt')
    .map((line) => line.split(' '))
    .map(([address, , name]) => [name, parseInt(address, 16) & ~1]),
);
