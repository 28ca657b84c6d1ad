import { t } from '@lingui/core/macro';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import type { IconName } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import type { OfferFrame } from '../../wire/protocol';
import { showBoard } from '../table/show-board';
import { takebackLength } from './offers';
import { isUnderWay, type Scene } from './scene';

export async function startOver({ state, act }: Scene): Promise<void> {
  const question = {
    title: t`Start over?`,
    text: t`The moves made so far will be lost.`,
    action: t`Start over`,
  };
  if (!state.ply || (await confirm(question))) act({ type: 'restart' });
}

async function resign({ act, seat, names, alone }: Scene): Promise<void> {
  const solo = names.length === 1;
  const question = {
    title: solo
      ? t`Give up?`
      : alone
        ? t`Resign for ${{ name: names[seat ?? 0] ?? '' }}?`
        : t`Resign?`,
    text: solo ? t`The game ends unsolved.` : t`This can’t be taken back.`,
    action: solo ? t`Give up` : t`Resign`,
  };
  if (await confirm(question)) act({ type: 'resign', seat });
}

async function makeOffer({ act, alone }: Scene, kind: OfferFrame['kind']): Promise<void> {
  const question = {
    title: t`Agree to a draw?`,
    text: t`This ends the game.`,
    action: t({ message: 'Draw', context: 'agree to one' }),
  };
  // On a shared screen nobody else is asked.
  if (kind !== 'draw' || !alone || (await confirm(question))) act({ type: 'offer', kind });
}

async function cancel({ state, act }: Scene): Promise<void> {
  const question = {
    title: t`Call this game off?`,
    text: t`Your guests lose their seats, and the invite link can’t be used again.`,
    action: t`Call it off`,
  };
  const hasGuests = state.seats.some((taken, at) => taken && !taken.bot && at !== state.host);
  if (!hasGuests || (await confirm(question))) act({ type: 'abort' });
}

function Action(props: { icon: IconName; disabled: boolean; onClick(): void; children: string }) {
  return <Button kind="quiet" {...props} {...useInputGuard(props.children)} />;
}

/** What a player can do besides moving. */
export function Actions(props: { scene: Scene }) {
  const act: Scene['act'] = (request) => {
    props.scene.act(request);
    showBoard();
  };
  const scene = { ...props.scene, act };
  const { state, alone, playing, seat, allows } = scene;
  const solo = state.seats.length === 1;
  const withBot = state.seats.some((taken) => taken?.bot && !taken.out);
  const abortable = !alone && allows('abort') && !isUnderWay(state);
  const canTakeBack = takebackLength(scene, scene.room.mySeats.value) > 0;
  const button = (icon: IconName, label: string, onClick: () => void, enabled = true) => (
    <Action icon={icon} disabled={!enabled} onClick={onClick}>
      {label}
    </Action>
  );
  const offer = (kind: OfferFrame['kind'], icon: IconName, label: string, enabled = true) => {
    const standing = state.offers?.some((offer) => offer.kind === kind);
    return button(icon, label, () => makeOffer(scene, kind), enabled && !standing);
  };
  return (
    <div class="panel-actions">
      {state.status === 'waiting' &&
        seat === state.host &&
        abortable &&
        button('close', t`Call this game off`, () => cancel(scene))}
      {playing &&
        !solo &&
        allows('takebacks') &&
        offer('takeback', 'undo', t`Take back`, canTakeBack)}
      {playing && abortable && button('close', t`Abort`, () => act({ type: 'abort' }))}
      {playing &&
        !solo &&
        !abortable &&
        !withBot &&
        offer('draw', 'draw', t({ message: 'Draw', context: 'agree to one' }))}
      {playing &&
        allows('pause') &&
        (state.clock || !(alone || withBot)) &&
        offer('pause', 'pause', t`Pause`, !state.paused)}
      {alone &&
        !solo &&
        allows('takebacks') &&
        button('restart', t`Start over`, () => startOver(scene), state.ply > 0 || !playing)}
      {playing && button('flag', solo ? t`Give up` : t`Resign`, () => resign(scene))}
    </div>
  );
}
