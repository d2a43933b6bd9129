// Questions to the host and news from it, over whatever carries them.

/** @import { FromHost, FromPane, Request, Work } from "./protocol.js" */
/** @import { Options, Question, Questions } from "./questions.js" */

export class Transport {
  #send;
  #lastId = 0;
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  #waiting = new Map();
  /** @type {(message: FromHost) => void} */
  onNews = () => {};

  /** @param {(message: FromPane) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @template {keyof Questions} Type
   * @param {Work} work
   * @param {Type} type
   * @param {Options & Questions[Type]["request"]} request
   */
  ask(work, type, request) {
    const question = /** @type {Question} */ ({ type, ...request });
    return /** @type {Promise<Questions[Type]["answer"]>} */ (this.request({ type: "ask", work, question }));
  }

  /**
   * @param {Request} request
   * @returns {Promise<unknown>}
   */
  request(request) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#send({ ...request, id });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** @param {FromHost} message */
  receive(message) {
    if (message.type !== "answer") return this.onNews(message);
    const waiting = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.error === undefined) waiting?.resolve(message.result);
    else waiting?.reject(new Error(message.error));
  }

  /** @param {string} reason */
  abandon(reason) {
    for (const waiting of this.#waiting.values()) waiting.reject(new Error(reason));
    this.#waiting.clear();
  }
}

const STOPPED = "retablo has stopped. Start it again and open its new address.";

/**
 * @param {URL} address
 * @returns {Promise<Transport>}
 */
export function connect(address) {
  const socket = new WebSocket(address.href.replace(/^http/, "ws"));
  const transport = new Transport((message) => {
    if (socket.readyState !== WebSocket.OPEN) throw new Error(STOPPED);
    socket.send(JSON.stringify(message));
  });
  socket.onmessage = (event) => transport.receive(JSON.parse(event.data));
  return new Promise((resolve) => {
    socket.onopen = () => resolve(transport);
    socket.onclose = () => {
      resolve(transport);
      transport.abandon(STOPPED);
      transport.onNews({ type: "changed" });
    };
  });
}
