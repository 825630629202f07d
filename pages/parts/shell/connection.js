/** Call `onReconnect` whenever the page is joined to the server again. Streamlit does it in silence. */
export function watchConnection(onReconnect) {
  const app = document.querySelector(`:--app`);
  let wasConnected = true;
  const observer = new MutationObserver(() => {
    const isConnected = app.matches(`:--connected`);
    if (isConnected && !wasConnected) onReconnect();
    wasConnected = isConnected;
  });
  observer.observe(app, { attributes: true });
  return () => observer.disconnect();
}
