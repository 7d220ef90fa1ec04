// node main.mjs BUILD_FOLDER FLASH_FILE MISS_CYCLES UPTIME_US
// A Pico that obeys one line of JSON at a time, and answers each with its state. Times are in
// microseconds, from UPTIME_US at the start, and pass only when an order says so.
import fs from 'node:fs';
import { createInterface } from 'node:readline';

import { Chip } from './chip.mjs';

const FLASH_BYTES = 2 << 20;
const [flashFile, missCycles, uptimeUs] = process.argv.slice(3);

console.warn = () => {}; // rp2040js has no second core, and says so at each start

const flash = Buffer.alloc(FLASH_BYTES, 0xff);
fs.readFileSync(flashFile).copy(flash);
const wires = [];
let chip;
let boots = 0;
let edges = []; // to come, the latest first

const flashNow = () => chip.mcu.flash.subarray(0, FLASH_BYTES);

function boot(start) {
  if (chip) flash.set(flashNow());
  chip = new Chip({ flash, wires, missCycles: Number(missCycles), ...start });
  boots++;
}

function runUntil(us) {
  chip.usb.sendRequests();
  chip.run(1000 * us, edges);
  if (!chip.hasReset) return;
  boot({ nowNs: chip.nowNs });
  runUntil(us);
}

const orders = {
  power_on_at_us: (us) => boot({ nowNs: 1000 * us }),
  hung: (isHung) => (chip.isHung = isHung),
  open: (isOpen) => chip.usb.setOpen(isOpen),
  reading: (isReading) => chip.usb.setReading(isReading),
  write: (hex) => chip.usb.write(Buffer.from(hex, 'hex')),
  edges(more) {
    edges = [...more.map(([us, ...rest]) => [1000 * us, ...rest]).reverse(), ...edges];
  },
  until_us: runUntil,
  save: (file) => fs.writeFileSync(file, flashNow()),
};

boot({ nowNs: 1000 * uptimeUs, uptimeNs: 1000 * uptimeUs });
for await (const line of createInterface({ input: process.stdin })) {
  for (const [name, value] of Object.entries(JSON.parse(line))) orders[name](value);
  const state = {
    read: Buffer.from(chip.usb.received.splice(0)).toString('hex'),
    attached: chip.usb.isAttached,
    high: chip.highPins,
    pulled_up: chip.pinsWhere((pin) => pin.pullupEnabled),
    boots,
    garbage: chip.garbage,
    rests: chip.rests,
  };
  process.stdout.write(`${JSON.stringify(state)}\n`);
}
