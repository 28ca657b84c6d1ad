import { t } from '@lingui/core/macro';
import { type Signal, signal } from '@preact/signals';

interface Notice {
  id: number;
  text: string;
  topic: string;
}

const toasts = signal<Notice[]>([]);
const announcements = signal<Notice[]>([]);
let count = 0;

function post(notices: Signal<Notice[]>, text: string, milliseconds: number, topic = text): void {
  const id = ++count;
  const others = notices.peek().filter((notice) => notice.topic !== topic);
  notices.value = [...others.slice(-2), { id, text, topic }];
  setTimeout(() => {
    notices.value = notices.peek().filter((notice) => notice.id !== id);
  }, milliseconds);
}

/** Shows a short message for a few seconds, in place of any other on the same `topic`. */
export function toast(text: string, topic?: string): void {
  post(toasts, text, 3000 + 40 * text.length, topic);
}

export function withdrawToast(topic: string): void {
  toasts.value = toasts.peek().filter((notice) => notice.topic !== topic);
}

/** Says something to screen readers alone. */
export function announce(text: string): void {
  if (text) post(announcements, text, 10_000);
}

/** Empty for no error. Call it while drawing, so that the words follow the language. */
export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error ?? '');
}

export function toastError(error: unknown): void {
  toast(explain(error));
}

export function Notices() {
  const list = (notices: Notice[]) => notices.map(({ id, text }) => <p key={id}>{text}</p>);
  return (
    <>
      <div class="toasts" role="alert" aria-atomic="false">
        {list(toasts.value)}
      </div>
      <div class="sr-only" role="log" aria-label={t`Announcements`}>
        {list(announcements.value)}
      </div>
    </>
  );
}
