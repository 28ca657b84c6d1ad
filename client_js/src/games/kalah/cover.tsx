import { Carving, type Look } from './carving';
import { layOut } from './layout';
import { still } from './scenes';
import { Stones } from './stones';
import './mancala.css';

/** One end of a board, lying at an angle. */
export function Cover({ look, ring }: { look: Look; ring: number[] }) {
  const layout = layOut(6, 48, 0, [840, 400]);
  const turn = look === 'kalah' ? 'rotate(-11)translate(-590' : 'rotate(9)translate(-250';
  return (
    <svg class={`mancala-${look}`} viewBox="-300 -225 600 450" aria-hidden="true">
      <g transform={`${turn} ${-layout.height / 2})`}>
        <Carving layout={layout} look={look} />
        <Stones layout={layout} look={look} scene={still(ring)} />
      </g>
    </svg>
  );
}
