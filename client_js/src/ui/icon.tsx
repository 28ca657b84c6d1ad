const PATHS = {
  block: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM5.6 5.6l12.8 12.8',
  bot: 'M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM12 8V4M9 12.5v2M15 12.5v2',
  book: 'M12 6c-2-1.5-5-2-8.5-1.5v14c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5v-14C17 4 14 4.5 12 6v14',
  chart: 'M4 4v16h16M7.5 15l4-5.5 3 3L20 6',
  chat: 'M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z',
  check: 'M5 13l4.5 4.5L19 7',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3.5 2',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  draw: 'M5 9.5h14M5 14.5h14',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  eye: 'M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z',
  first: 'M6 6v12M17 6l-6 6 6 6',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  flip: 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4',
  globe: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5.5 5-5.5 13 0 18 5.5-5 5.5-13 0-18',
  hidden:
    'M9.5 6.4C14 5.2 18.7 7.1 21.5 12q-1.1 2-2.5 3.2M15 17.5C10.4 18.9 5.4 17.1 2.5 12q1.5-2.7 3.6-4.1M4 4l16 16',
  hint: 'M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10 20.5h4',
  last: 'M18 6v12M7 6l6 6-6 6',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  link: 'M9.5 14.5l5-5M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2',
  lock: 'M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11',
  menu: 'M4 7h16M4 12h16M4 17h16',
  minus: 'M6 12h12',
  more: 'M5 11.3a.7.7 0 1 0 .01 0M12 11.3a.7.7 0 1 0 .01 0M19 11.3a.7.7 0 1 0 .01 0',
  muted: 'M4 9.5h3.5L12 5v14l-4.5-4.5H4zM16 9.5l5 5M21 9.5l-5 5',
  next: 'M9 6l6 6-6 6',
  pause: 'M9 6v12M15 6v12',
  people:
    'M9 5a3.2 3.2 0 1 0 0 6.4A3.2 3.2 0 0 0 9 5zM3 19.5c.5-6.5 11.5-6.5 12 0M16 5.5c3 1 3 4.5 0 5.5M18 15c1.8.8 2.8 2.3 3 4.5',
  person: 'M12 4a3.8 3.8 0 1 0 0 7.6A3.8 3.8 0 0 0 12 4zM5 20c.5-7 13.5-7 14 0',
  play: 'M8 5l11 7-11 7z',
  plus: 'M12 6v12M6 12h12',
  previous: 'M15 6l-6 6 6 6',
  print: 'M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z',
  promote: 'M12 20V5M6 11l6-6 6 6',
  redo: 'M15 5l4.5 4.5L15 14M19 9.5h-9a5 5 0 0 0 0 10h3',
  restart: 'M4.5 4.5v5h5M5 9.5a7.5 7.5 0 1 1-.3 4.5',
  screen: 'M4 5h16v11H4zM9 20h6M12 16v4',
  search: 'M10 4a6 6 0 1 0 .01 0M14.5 14.5L20 20',
  shield: 'M12 3l7.5 2.7V12c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V5.7zM8.7 12l2.3 2.3 4.3-4.6',
  shuffle: 'M3 7h3c5 0 5 10 10 10h5M3 17h3c5 0 5-10 10-10h5M18 4l3 3-3 3M18 14l3 3-3 3',
  sound: 'M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9a4.5 4.5 0 0 1 0 6M18.5 6.5a8.5 8.5 0 0 1 0 11',
  trophy:
    'M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3 1 5 3.7 5M16.5 6H20c0 3-1 5-3.7 5M12 14.5V20M8 20h8',
  undo: 'M9 5L4.5 9.5 9 14M5 9.5h9a5 5 0 0 1 0 10h-3',
  upload: 'M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14',
  warning: 'M12 4l9 16H3zM12 10v4.5M12 17.3v.2',
};

export type IconName = keyof typeof PATHS;

/** These point along the line of text, so they turn with it. */
const DIRECTED: IconName[] = ['first', 'previous', 'next', 'last', 'undo', 'redo', 'chat', 'leave'];

export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      class={DIRECTED.includes(name) ? 'icon directed' : 'icon'}
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
