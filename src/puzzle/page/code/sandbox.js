// Starts the worker for a learner's code inside a sandboxed frame. Code that fills the memory can
// crash the whole process that it runs in. Desktop Chromium gives a sandboxed frame a process of its
// own, so there the page outlives the crash.

import { byId } from "../dom.js";

/** How long the frame may take to show that it is alive. */
const ECHO_MILLISECONDS = 2000;

/**
 * The frame's whole script. It is copied there as text, so it can use nothing else in this file. It
 * is sent two ports: one to hand to the worker, and one on which it echoes.
 */
function hostWorker() {
  window.onmessage = ({ data: script, ports: [workerPort, echoPort] }) => {
    window.onmessage = null;
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
    worker.postMessage(null, [workerPort]);
    echoPort.onmessage = () => echoPort.postMessage(null);
  };
}

export class Sandbox {
  frame = document.createElement("iframe");

  constructor() {
    const worker = new MessageChannel();
    const echo = new MessageChannel();
    /** The port on which the worker takes requests. Those sent before it has started wait for it. */
    this.port = worker.port1;
    this.echoPort = echo.port1;

    const { frame } = this;
    const script = Object.assign(document.createElement("script"), { text: `(${hostWorker})()` });
    frame.sandbox.add("allow-scripts");
    frame.hidden = true;
    frame.srcdoc = script.outerHTML;
    frame.onload = () =>
      frame.contentWindow?.postMessage(byId("worker", HTMLScriptElement).text, "*", [worker.port2, echo.port2]);
    document.body.append(frame);
  }

  /**
   * Tells a worker that is only busy from one that crashed, since a crash takes the frame with it.
   * @returns {Promise<boolean>}
   */
  isAlive() {
    return new Promise((resolve) => {
      this.echoPort.onmessage = () => resolve(true);
      this.echoPort.postMessage(null);
      setTimeout(() => resolve(false), ECHO_MILLISECONDS);
    });
  }

  /** Removes the frame, which ends its worker. */
  close() {
    this.port.close();
    this.echoPort.close();
    this.frame.remove();
  }
}
