/** JSON-RPC over the page's WebSocket. It fires `close` when the editor has gone. */
export class Connection extends EventTarget {
  #socket;
  #nextId = 1;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  /** @type {Map<string, Set<(message: any) => void>>} */
  #listeners = new Map();

  /** @returns {Promise<Connection>} */
  static open() {
    const socket = new WebSocket(`ws://${location.host}/rpc${location.search}`);
    return new Promise((resolve, reject) => {
      socket.onopen = () => resolve(new Connection(socket));
      socket.onerror = () => reject(new Error('The editor does not answer'));
    });
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    super();
    this.#socket = socket;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.dispatchEvent(new Event('close'));
  }

  /**
   * Once the socket has closed, no call ends.
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) return;
      const id = this.#nextId++;
      this.#calls.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    });
  }

  /**
   * @param {string} topic
   * @param {number} interval In seconds. The topic's first listener sets it.
   * @param {(message: any) => void} listener
   * @returns {() => void} Ends the subscription.
   */
  subscribe(topic, interval, listener) {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners);
    if (listeners.size === 0) this.call('subscribe', { topic, interval });
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.call('unsubscribe', { topic });
    };
  }

  /** @param {any} message */
  #receive({ id, method, params, result, error }) {
    for (const listener of this.#listeners.get(method) ?? []) listener(params);
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result);
  }
}
