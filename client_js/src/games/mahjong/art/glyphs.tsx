// Characters, digits and letters as strokes in a box of 100, so that no font is needed.
export const NUMERALS = [
  'M8 56Q50 48 92 52',
  'M26 28L74 25M8 78Q50 71 92 75',
  'M22 14L78 11M28 50L72 47M8 88Q50 82 92 85',
  'M12 18L18 88M12 20L88 16L82 88M18 81H82M40 20Q40 52 27 62M60 19V50Q60 60 83 57',
  'M18 12H82M46 12L34 88M20 48H70L66 88M6 89H94',
  'M46 4L55 19M8 38L92 34M38 57Q30 78 14 92M62 57Q78 73 86 92',
  'M8 52L90 34M42 6V76Q42 90 58 90H76Q86 90 87 72',
  'M38 24Q36 66 8 88M56 12Q62 64 94 86',
  'M42 4Q44 64 10 92M12 35L68 29Q58 74 66 87Q72 94 90 89V71',
];

export const MYRIAD =
  'M12 13H88M35 2V22M65 2V22M26 31H74V57H26ZM26 44H74M50 31V82M15 99V69H85V92Q85 99 74 97M30 86L68 81M65 77L71 88';

export const WINDS = {
  east: 'M14 17H86M24 33H76V62H24ZM24 47.5H76M50 2V99M47 64Q32 82 8 90M53 64Q68 82 93 89',
  south:
    'M14 17H86M50 2V34M15 97V35H85V88Q85 98 73 95M37 45L41 55M63 45L58 56M32 59H68M29 75H71M50 59V93',
  west: 'M8 13H92M15 38L19 92M15 40H86L82 92M19 85H82M40 13Q43 56 30 68M60 13V57Q60 66 82 64',
  north: 'M36 9V92M10 38H36M7 79L36 65M62 5V79Q62 90 72 90H84Q92 90 93 73M88 27Q76 41 62 46',
};

export const CENTRE = 'M14 30L20 64M14 31L87 28L80 63M20 60H81M50 0V102';

export const FORTUNE =
  'M16 8H42Q32 32 5 44M15 20L25 27M54 3Q68 32 96 41M73 6L63 15M87 17L75 26' +
  'M20 48H41V61H21L19 74H42Q43 100 27 95M60 46Q60 58 53 63M60 46H77V56Q78 62 91 60' +
  'M55 73H83Q74 91 51 98M59 80Q72 93 93 98';

export const DIGITS = [
  'M25 24L58 4V96',
  'M12 26C16-6 90-4 86 30C84 54 30 66 12 96H90',
  'M14 16C40-10 100 6 78 36Q66 47 44 47C108 44 100 98 48 97Q24 97 10 82',
  'M70 96V4L6 70H96',
  'M84 4H24L18 46C60 26 92 46 88 70C82 102 28 104 12 82',
  'M74 4C30 10 10 40 12 68C14 106 88 106 88 68C88 34 26 32 13 62',
  'M10 4H90Q52 46 40 96',
  'M50 46C2 40 10 3 50 3S98 40 50 46C-4 54 4 97 50 97S104 54 50 46',
  'M26 96C70 90 90 60 88 32C86-6 12-6 12 32C12 66 74 68 87 38',
];

export const INITIALS = {
  east: 'M86 4H16V96H86M16 49H74',
  south: 'M84 16C60-8 8 4 16 30C24 54 84 44 87 72C88 102 30 104 12 82',
  west: 'M-4 4L22 96L52 24L82 96L108 4',
  north: 'M14 96V4L88 96V4',
};

interface GlyphProps {
  strokes: string;
  box: [x: number, y: number, width: number, height: number];
  ink: string;
  weight: number;
}

export function Glyph({ strokes, box: [x, y, width, height], ink, weight }: GlyphProps) {
  return (
    <path
      d={strokes}
      transform={`translate(${x} ${y}) scale(${width / 100} ${height / 100})`}
      stroke={ink}
      stroke-width={weight}
    />
  );
}

/** A digit or letter in the corner, for those who don't read Chinese. */
export function Index({ strokes, ink }: { strokes: string; ink: string }) {
  return <Glyph strokes={strokes} box={[6, 6, 8, 11]} ink={ink} weight={21} />;
}
