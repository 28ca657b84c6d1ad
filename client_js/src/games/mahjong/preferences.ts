import { stored } from '../../ui/stored';

export const shadeBlocked = stored('mahjong-shade', true);
export const lightMatches = stored('mahjong-matches', false);
