// This worker keeps no copy of the app, so it can never serve an old version.
// It shows a notice while the server is out of reach, and opens the game of a notification.
const OFFLINE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>Parlour</title>
<main style="font: 1.1rem system-ui; margin: 25vh 1rem; text-align: center">
<h1>Parlour can’t be reached</h1><p>Your games are safe. This page will try again by itself.</p></main>
<script>setInterval(() => fetch('').then(({ ok }) => ok && location.reload(), () => {}), 2000)</script>`;

addEventListener('install', () => skipWaiting());

addEventListener('fetch', (event) => {
  if (event.request.mode !== 'navigate') return;
  const init = { status: 503, headers: { 'Content-Type': 'text/html; charset=utf-8' } };
  event.respondWith(fetch(event.request).catch(() => new Response(OFFLINE, init)));
});

async function show(url) {
  const tabs = await clients.matchAll({ type: 'window', includeUncontrolled: true });
  const tab = tabs.find((tab) => tab.url.startsWith(url));
  await (tab ? tab.focus() : clients.openWindow(url));
}

addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
