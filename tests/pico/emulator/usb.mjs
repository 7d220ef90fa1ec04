// The host's end of the USB serial port. In rp2040js packets take no time and cannot be refused.
import { USBCDC } from './image.mjs';

const PACKET_BYTES = 64;
const PACKET_US = 125;
const OWN_DELAY_US = 10; // what rp2040js has already spent on a packet from the chip
const CONTROL = 0; // the endpoint
const DTR_AND_RTS = 0b11;

export class Usb {
  received = [];
  isAttached = false;

  #controller;
  #cdc;
  #toChip = [];
  #roomInChip = 0;
  #offered = null; // a packet that the host has not yet taken
  #transfer = []; // packets that the host has taken, but not yet passed on
  #isReading = true;
  #acknowledge;
  #lineState = null; // one that is yet to be sent
  #isControlBusy = true; // a host makes one control request at a time, or TinyUSB panics

  constructor(mcu) {
    const controller = (this.#controller = mcu.usbCtrl);
    const cdc = (this.#cdc = new USBCDC(controller));
    cdc.onDeviceConnected = () => (this.isAttached = true);

    const bufferReady = controller.indicateBufferReady.bind(controller);
    this.#acknowledge = () => bufferReady(cdc.inEndpoint, false);
    controller.indicateBufferReady = (endpoint, isOut) => {
      if (isOut || endpoint !== cdc.inEndpoint) bufferReady(endpoint, isOut);
    };

    const arrival = mcu.clock.createAlarm(() => this.#take());
    const enumerate = controller.onEndpointWrite;
    controller.onEndpointWrite = (endpoint, packet) => {
      if (endpoint === CONTROL && !packet.length && this.isAttached) this.#isControlBusy = false;
      if (endpoint !== cdc.inEndpoint) return enumerate(endpoint, packet);
      this.#offered = packet;
      arrival.schedule(1000 * (PACKET_US - OWN_DELAY_US));
    };
    controller.onEndpointRead = (endpoint, size) => {
      if (endpoint !== cdc.outEndpoint) return;
      this.#roomInChip = size;
      this.#deliver();
    };
  }

  write(bytes) {
    this.#toChip.push(...bytes);
    this.#deliver();
  }

  setOpen(isOpen) {
    this.#lineState = isOpen ? DTR_AND_RTS : 0;
  }

  sendRequests() {
    if (this.#lineState === null || this.#isControlBusy) return;
    this.#cdc.cdcSetControlLineState(this.#lineState);
    this.#lineState = null;
    this.#isControlBusy = true;
  }

  setReading(isReading) {
    this.#isReading = isReading;
    this.#take();
  }

  #deliver() {
    if (!this.#roomInChip || !this.#toChip.length) return;
    const packet = Uint8Array.from(this.#toChip.splice(0, this.#roomInChip));
    this.#roomInChip = 0;
    this.#controller.endpointReadDone(this.#cdc.outEndpoint, packet, PACKET_US);
  }

  // As in Linux's driver, a transfer ends with a short packet, or with its second.
  #take() {
    if (!this.#offered || !this.#isReading) return;
    this.#transfer.push(...this.#offered);
    if (this.#offered.length < PACKET_BYTES || this.#transfer.length > PACKET_BYTES) {
      this.received.push(...this.#transfer.splice(0));
    }
    this.#offered = null;
    this.#acknowledge();
  }
}
