// An RP2040 from one reset to the next: rp2040js, and the parts that it leaves out.
import { erase, modelCache, program } from './flash.mjs';
import { addressOf, BasePeripheral, bootRom, GPIOPinState, RP2040 } from './image.mjs';
import { Usb } from './usb.mjs';

const FLASH_START = 0x10000000;
const [PADS, WATCHDOG, RING_OSCILLATOR] = [0x4001c, 0x40058, 0x40060];
const RANDOM_BIT = 0x1c;
const IDLE_STEP_NS = 500;

export class Chip {
  isHung = false;
  hasReset = false;
  rests = 0; // calls of `sleep_us`: the firmware makes one each time round its loop
  garbage = 0; // blocks taken from MicroPython's heap and not given back, at the last rest

  #blocks = 0;
  #wires;
  #originNs; // the time outside when its own clock read zero
  #stallCycles = 0;
  #pioDueNs = Infinity;

  // `wires` holds the level of each pin that something outside drives.
  constructor({ flash, wires, missCycles, nowNs, uptimeNs = 0 }) {
    const mcu = (this.mcu = new RP2040());
    const ignore = () => {};
    mcu.logger = { debug: ignore, info: ignore, warn: ignore, error: fail };
    mcu.onBreak = (code) => fail('breakpoint', `${code} at ${mcu.core.PC.toString(16)}`);
    mcu.loadBootrom(bootRom);
    mcu.flash.set(flash);
    mcu.core.PC = FLASH_START;
    mcu.clock.tick(uptimeNs);

    this.#originNs = nowNs - uptimeNs;
    this.#wires = wires;
    this.usb = new Usb(mcu);
    this.#addPulls();
    this.#addRandomBit();
    this.#addWatchdogReset();
    this.#watchCalls();
    // Left to itself the PIO runs on a wall-clock timer, with no divider or delays.
    mcu.pio[0].run = () => (this.#pioDueNs = mcu.clock.nanos);
    if (missCycles) modelCache(mcu, () => (this.#stallCycles += missCycles));
  }

  get nowNs() {
    return this.#originNs + this.mcu.clock.nanos;
  }

  pinsWhere(test) {
    return this.mcu.gpio.filter(test).map((pin) => pin.index);
  }

  get highPins() {
    return this.pinsWhere((pin) => pin.value === GPIOPinState.High);
  }

  // Runs until then, or until it resets. Edges, [ns, pin, level] with the latest first, are used up.
  run(untilNs, edges) {
    const endNs = untilNs - this.#originNs;
    const { mcu } = this;
    const { clock, core } = mcu;
    const machine = mcu.pio[0].machines[0];
    const applyEdges = (ns) => {
      while (edges.length && edges.at(-1)[0] <= this.#originNs + ns) {
        const [, number, level] = edges.pop();
        this.#wires[number] = level;
        this.#refresh(number);
      }
    };
    while (clock.nanos < endNs && !this.hasReset) {
      const cycleNs = 1e9 / mcu.clkSys;
      if (core.waiting || this.isHung) {
        const step = machine.enabled ? IDLE_STEP_NS : Infinity;
        clock.tick(Math.min(step, clock.nanosToNextAlarm || Infinity, endNs - clock.nanos));
      } else {
        const cycles = core.executeInstruction() + this.#stallCycles;
        this.#stallCycles = 0;
        clock.tick(cycles * cycleNs);
      }
      while (machine.enabled && this.#pioDueNs <= clock.nanos) {
        applyEdges(this.#pioDueNs);
        const before = machine.cycles;
        machine.step();
        const divider = machine.clockDivInt + machine.clockDivFrac / 256;
        this.#pioDueNs += (machine.cycles - before) * divider * cycleNs;
      }
      if (!machine.enabled) applyEdges(clock.nanos);
    }
  }

  #refresh(number) {
    const pin = this.mcu.gpio[number];
    pin.setInputValue(Boolean(this.#wires[number] ?? pin.pullupEnabled));
  }

  #addPulls() {
    const pads = this.mcu.peripherals[PADS];
    const write = pads.writeUint32.bind(pads);
    pads.writeUint32 = (offset, value) => {
      write(offset, value);
      this.mcu.gpio.forEach((pin) => this.#refresh(pin.index));
    };
  }

  #addRandomBit() {
    const oscillator = new BasePeripheral(this.mcu, 'ROSC');
    oscillator.readUint32 = (offset) => (offset === RANDOM_BIT ? randomBit() : 0xffffffff);
    this.mcu.peripherals[RING_OSCILLATOR] = oscillator;
  }

  #addWatchdogReset() {
    const watchdog = this.mcu.peripherals[WATCHDOG];
    watchdog.onWatchdogTrigger = () => {
      watchdog.alarm.enable = false; // or it fires for ever
      this.hasReset = true;
    };
  }

  #watchCalls() {
    const { mcu } = this;
    const { core } = mcu;
    const standIn = (operation) => () => {
      this.#stallCycles += operation(mcu, core.registers) * mcu.clkSys;
      core.PC = core.LR & ~1;
    };
    const hooks = new Map();
    for (const [name, hook] of Object.entries({
      flash_range_erase: standIn(erase),
      flash_range_program: standIn(program),
      gc_alloc: () => this.#blocks++,
      gc_free: () => (this.#blocks -= Boolean(core.registers[0])),
      mp_hal_delay_us: () => {
        this.rests++;
        this.garbage = this.#blocks;
      },
    })) {
      if (!addressOf[name]) fail(name, 'is not in MicroPython');
      // A call between flash and RAM goes through a veneer.
      hooks.set(addressOf[name], hook).set(addressOf[`__${name}_veneer`], hook);
    }
    core.blTaken = () => hooks.get(core.PC)?.();
  }
}

// The same on every run, so that runs repeat.
let seed = 1;
function randomBit() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed >>> 31;
}

function fail(part, message) {
  throw new Error(`${part}: ${message}`);
}
