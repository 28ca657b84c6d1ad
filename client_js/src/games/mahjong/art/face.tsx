import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { CENTRE, FORTUNE, Glyph, INITIALS, Index, WINDS } from './glyphs';
import { BLACK, BLUE, GREEN, RED } from './inks';
import { Flower, Season } from './pictures';
import { Bamboo, Characters, Circles } from './suits';

function Wind({ name }: { name: keyof typeof WINDS }) {
  return (
    <>
      <Index strokes={INITIALS[name]} ink={RED} />
      <Glyph strokes={WINDS[name]} box={[9, 21, 44, 48]} ink={BLACK} weight={9} />
    </>
  );
}

function Dragon({ colour }: { colour: string }) {
  if (colour === 'red')
    return <Glyph strokes={CENTRE} box={[7, 11, 46, 55]} ink={RED} weight={13} />;
  if (colour === 'green')
    return <Glyph strokes={FORTUNE} box={[7, 12, 46, 54]} ink={GREEN} weight={8} />;
  return (
    <g stroke={BLUE}>
      <rect x="11" y="12" width="38" height="54" rx="3" stroke-width="3.6" />
      <path d="M23 19h14l5 5v30l-5 5H23l-5-5V24z" stroke-width="1.6" />
    </g>
  );
}

function picture(face: string): VNode {
  const [kind, name = ''] = face.split('-');
  if (kind === 'circle') return <Circles rank={+name} />;
  if (kind === 'bamboo') return <Bamboo rank={+name} />;
  if (kind === 'character') return <Characters rank={+name} />;
  if (kind === 'wind') return <Wind name={name as keyof typeof WINDS} />;
  if (kind === 'dragon') return <Dragon colour={name} />;
  return kind === 'flower' ? <Flower name={name} /> : <Season name={name} />;
}

/** What is engraved on a tile of 60 by 78. */
export function Face({ face }: { face: string }) {
  // Preact skips a subtree that is handed back unchanged, which spares a board most of its work.
  return useMemo(
    () => (
      <g class="mj-face" fill="none" stroke-linecap="round" stroke-linejoin="round">
        {picture(face)}
      </g>
    ),
    [face],
  );
}
