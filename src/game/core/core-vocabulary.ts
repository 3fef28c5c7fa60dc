import { Label } from '../../rules/label.ts';
import type { Words } from '../../rules/language/vocabulary.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { Gait, Head, Helpless, Intent, Lean, StandsOn, Walker } from './character.ts';
import { Carries, Contains, Wears, Wields } from './possession.ts';
import { Emitter, FlowSounds, Hum, Model, Pose, Tint } from './presentation.ts';
import { Loose, Mounts, RestsOn } from './support.ts';
import { OpenSea, Underfoot } from './surfaces.ts';

export const coreVocabulary: Words = {
  properties: [
    Label,
    Model,
    Tint,
    Emitter,
    Hum,
    FlowSounds,
    Pose,
    Walker,
    Head,
    Gait,
    Intent,
    Lean,
    Helpless,
    Underfoot,
    Liquid,
    OpenSea,
    Loose,
  ],
  flavors: [StandsOn, Contains, Wears, Wields, Carries, RestsOn, Mounts],
};
