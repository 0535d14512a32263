// Collects what a learner's code prints, and keeps only its first and last lines.

const MOST_LINES = 40;
const LINE_LENGTH = 200;

export class Printer {
  /** How many lines were printed since the last `finish`. */
  count = 0;
  /**
   * The last lines that were printed. They are kept because an error message comes last.
   * @type {string[]}
   */
  tail = [];

  /** @param {(line: string) => void} send Gets the first lines at once, so that a hang cannot lose them. */
  constructor(send) {
    this.send = send;
  }

  /** @type {(text: string) => void} */
  print = (text) => {
    for (const whole of text.split("\n", 10_000)) {
      const line = whole.length > LINE_LENGTH ? `${whole.slice(0, LINE_LENGTH)}…` : whole;
      this.count += 1;
      if (this.count <= MOST_LINES / 2) this.send(line);
      else if (this.tail.push(line) > MOST_LINES / 2) this.tail.shift();
    }
  };

  /** Returns the lines that were not sent yet, and starts afresh. */
  finish() {
    const leftOut = this.count - MOST_LINES;
    const lines = leftOut > 0 ? [`… ${leftOut} more`, ...this.tail] : this.tail;
    this.count = 0;
    this.tail = [];
    return lines;
  }
}
