// The system's notifications, one for each room. A tap on one is handled in `sw.js`.
import { notifyOnTurn } from './preferences';
import { absolute } from './root';

async function worker(): Promise<ServiceWorkerRegistration | undefined> {
  if (!notifyOnTurn.peek() || globalThis.Notification?.permission !== 'granted') return;
  return navigator.serviceWorker?.getRegistration();
}

export async function showNotification(room: string, title: string, body: string): Promise<void> {
  const details = {
    body,
    tag: room,
    renotify: true,
    icon: absolute('icon-192.png'),
    data: absolute(`r/${room}`),
  };
  await (await worker())?.showNotification(title, details);
}

/** Without a room, it closes all. */
export async function closeNotification(room?: string): Promise<void> {
  for (const shown of (await (await worker())?.getNotifications({ tag: room })) ?? [])
    shown.close();
}
