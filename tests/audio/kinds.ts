/** The number of dB by which a take may miss its intended loudness. */
export const EVEN_WITHIN = 2.5;

type Group = readonly [decibels: number, why: string, keys: string];

/**
 * Each kind of sound has one loudness, in dB relative to full scale. Its groups differ from that for the reasons given.
 */
const KINDS: Record<string, readonly [level: number, ...groups: Group[]]> = {
  footsteps: [
    -27,
    [0, 'plain floors', 'stepStone stepWood stepWater'],
    [-11, 'the safest floor', 'stepCarpet'],
    [-5, 'soft ground, and moving without a tread', 'stepEarth climb swim'],
    [4, 'what gives the player away', 'stepTile stepMetal land'],
  ],
  handling: [
    -32,
    [
      0,
      'close at hand',
      'pickUp paper throw draw quill bowDraw glassRaise glassLower pickSet mossSpread ropeUncoil drink',
    ],
    [-4, 'fingertips', 'pinch pickTick'],
    [5, 'a reward, and a blunder', 'loot pickSlip itemDrop'],
  ],
  mechanisms: [
    -25,
    [0, 'worked by hand or foot', 'doorOpen doorLocked unlock lever plateDown plateUp'],
    [-4, 'small parts', 'button'],
    [4, 'a weight that is stopped or started', 'doorClose portcullisStart portcullisStop bridgeDown'],
  ],
  blows: [
    -23,
    [0, 'on a body', 'arrowHit arrowFlesh swordHit parry blackjackHit helmClang bodyFall'],
    [0, 'on a thing', 'knockWood knockMetal woodBreak glassBreak potBreak shatter ropeSnap collapse'],
    [-3, 'nothing heavy is struck', 'swing bowRelease slip boneRattle'],
  ],
  elements: [
    -24,
    [0, 'one landing', 'ignite douse splash oilSplash zap freeze holyChime'],
    [-6, 'hisses', 'gasHiss smokeHiss flourBurst fizzle'],
    [6, 'bursts', 'fireBurst whoosh flashBang'],
  ],
  alarms: [-17, [0, 'meant for the whole house', 'alarmBell rattle blast']],
  voices: [
    -25,
    [0, 'speaking', 'murmur mutter huh grunt gasp cough groan'],
    [-3, 'idle sounds', 'hum whistle sigh'],
    [6, 'cries', 'call hurt death'],
    [10, 'for help', 'shout scream'],
  ],
  hums: [
    -27,
    [0, 'dangers, and rewinding', 'fireLoop timberLoop fuseLoop grindLoop rewind'],
    [6, 'a whole room alight', 'fireRoar'],
    [0, 'heavy machinery', 'millLoop windlassLoop'],
    [-6, 'small, and may go on for long', 'generatorLoop crackleLoop boatLoop'],
    [-9, 'one is on every wall', 'torchLoop'],
  ],
  flows: [
    -27,
    [0, 'a steady stream', 'pourLoop'],
    [-6, 'a little', 'trickleLoop'],
    [3, 'a flood', 'rushLoop'],
    [6, 'a waterfall', 'waterfallLoop'],
  ],
  roomTones: [
    -42,
    [0, 'something to notice', 'cryptDrips clockTicking chapelAir timbers'],
    [-6, 'still air', 'roomTone'],
    [6, 'fills its room', 'canalWater engineHum'],
  ],
  outdoors: [-36, [0, 'the open air', 'wind roofWind farBell'], [5, 'at its heaviest', 'rain surf']],
  music: [
    -34,
    [0, 'under a footstep', 'scoreSearch'],
    [-15, 'hardly there', 'scoreCalm'],
    [-5, 'the player must still hear who is coming', 'scoreUnease'],
    [5, 'nobody is listening for steps', 'scoreFight theme'],
  ],
  signals: [
    -29,
    [0, 'news', 'objectiveDone objectiveFailed objectiveNew rewound'],
    [-5, 'it comes unasked', 'saved'],
    [8, 'the end of a game', 'win lose'],
  ],
};

export const MEMBERS = Object.values(KINDS).flatMap(([level, ...groups]) =>
  groups.flatMap(([decibels, , keys]) => keys.split(' ').map((key) => ({ key, loudness: level + decibels }))),
);

export function intendedLoudness(key: string): number {
  const member = MEMBERS.find((each) => each.key === key);
  if (!member) throw new Error(`The stock sound "${key}" is of no kind. Add it to tests/audio/kinds.ts.`);
  return member.loudness;
}
