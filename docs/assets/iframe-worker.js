// A page that was opened from a file may start no Worker, so there the search runs in a hidden frame instead.
// The theme fetches a script that does this from the network, unless it is given one with this file's name.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    #started;

    constructor(address) {
      super();
      const frame = Object.assign(document.createElement("iframe"), { hidden: true });
      document.body.append(frame);
      const scope = frame.contentWindow;
      scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      this.#started = new Promise((resolve) => {
        const script = Object.assign(scope.document.createElement("script"), { src: new URL(address, location) });
        script.onload = () => resolve(scope);
        scope.document.head.append(script);
      });
    }

    postMessage(data) {
      this.#started.then((scope) => scope.dispatchEvent(new MessageEvent("message", { data })));
    }
  };
}
