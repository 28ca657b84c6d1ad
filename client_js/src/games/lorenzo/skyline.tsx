import './scroll.css';

const ROOFS =
  'M0 90V70l18-7 18 7v-8h22v10l14-6 14 6V48l7-9 7 9v22h16v-9l20-7 20 7v9h12V44h4v-4h5v4h5v-4h5v4h5V24h-2v-7h3V9l4-7 4 7v8h3v7h-2v20h5v-4h5v4h4v28l18-7 18 7v-6h24v5l16-7 16 7V18h-2v-5h20v5h-2v46h14l8-5h22v-9c0-17 10-28 23-33v-7l3-8 3 8v7c13 5 23 16 23 33v12c10 0 16 4 18 10l16-6 16 6V52l6-16 6 16v18h18v-8l20-6 20 6v9h14l17-6 19 7v18z';

/** The roofs of Florence, behind a sheet. */
export function Skyline() {
  return (
    <svg class="lz-skyline" viewBox="0 0 620 90" aria-hidden="true">
      <path d={ROOFS} />
    </svg>
  );
}
