const COLOURS = { x: 'red', o: 'yellow' };

export const stylesheet = 'board.css';

export const sides = [
  { name: 'Red', colour: '#dc4530' },
  { name: 'Yellow', colour: '#f5c835' },
];

export const rules = [
  'Take turns to drop a disc into a column. Red starts.',
  'The first to have four in a line wins: across, upright or slanting. A full board is a draw.',
];

export function narrate({ seat, move }, names, t) {
  return t('{name} dropped a disc into column {column}.', { name: names[seat], column: move });
}

function add(parent, tag, className = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Called again whenever anything changes. The buttons are made once, so they keep the focus.
export function draw(element, { view, legal, canMove, last, animate, play, t }) {
  const rows = view.board.toReversed();
  const frame = element.firstChild ?? add(element, 'div', 'four');
  frame.style.setProperty('--columns', rows[0].length);

  for (let x = 0; x < rows[0].length; x++) {
    const move = String(x + 1);
    const column = frame.children[x] ?? add(frame, 'button');
    const discs = rows.map((row) => COLOURS[row[x]]).filter(Boolean);
    const open = canMove && legal.includes(move);
    const colours = discs.map((colour) => t(colour));
    column.ariaLabel = discs.length
      ? t('Column {column}: {colours}', { column: move, colours })
      : t('Column {column}: empty', { column: move });
    column.ariaDisabled = !open;
    column.onclick = () => open && play(move);

    for (const y of rows.keys()) {
      const hole = column.children[y] ?? add(column, 'span');
      hole.className = discs[y] ?? '';
      hole.classList.toggle('falling', animate && last?.move === move && y === discs.length - 1);
      hole.classList.toggle(
        'winning',
        view.line.some(([a, b]) => a === x && b === y),
      );
    }
  }
}
