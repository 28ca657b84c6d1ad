import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { Carving, type Look } from './carving';
import { type Event, sum } from './events';
import { FOOT, layOut } from './layout';
import { Engraving, Preview, Tallies } from './marks';
import { still } from './scenes';
import { Stones } from './stones';
import './mancala.css';

interface DiagramProps {
  look: Look;
  ring: number[];
  /** A move to show as about to be made. */
  events?: Event[];
  /** Says what the picture shows, also for those who can't see it. */
  children: ComponentChildren;
}

export function Diagram({ look, ring, events = [], children }: DiagramProps) {
  const layout = layOut(ring.length / 2 - 1, sum(ring), 0, [440, 215]);
  return (
    <figure>
      <svg
        class={`mancala-${look}`}
        width="560"
        viewBox={`0 0 ${layout.width} ${layout.height + FOOT}`}
        aria-hidden="true"
      >
        <Carving layout={layout} look={look} />
        <Engraving
          layout={layout}
          names={[
            t({ message: 'You', context: 'owner of a store' }),
            t({ message: 'Opponent', context: 'owner of a store' }),
          ]}
        />
        <Tallies layout={layout} counts={ring} turn={0} preview={events} />
        <Stones layout={layout} look={look} scene={still(ring)} />
        <Preview layout={layout} ring={ring} events={events} />
      </svg>
      <figcaption>{children}</figcaption>
    </figure>
  );
}
