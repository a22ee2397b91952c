// Starts the view in JupyterLab.

export default {
  render({ model, el }) {
    const closed = new AbortController();
    const view = new MarkingView(model, el, closed.signal);
    const receive = (reply) => view.receive(reply);
    model.on("msg:custom", receive);
    view.open(null);
    return () => (closed.abort(), model.off("msg:custom", receive));
  },
};
