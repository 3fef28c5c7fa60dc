import { Matrix4, Vector3, Vector4, type IUniform, type Texture } from 'three';

/** Three uniform vectors each, of the 224 that WebGL2 guarantees, and one bit each in a cell of the grid. */
export const MAX_LAMPS = 64;

/** A height of water that no eye is under. */
export const DRY = -1e6;

/** What the shaders know of the light. A type, not an interface, so that it is also a record of uniforms. */
export type LightingUniforms = {
  /** x, y, z and radius. */
  readonly lampPlaces: IUniform<Float32Array>;
  /** The colour as it flickers, and the steady power that the game counts. */
  readonly lampColours: IUniform<Float32Array>;
  /** The packed extent of the lamp's room, and how much light its walls give back. */
  readonly lampRooms: IUniform<Float32Array>;
  readonly lampGrid: IUniform<Texture | null>;
  /** The grid's lowest corner, and its cells a metre. */
  readonly lampGridFrame: IUniform<Vector4>;
  readonly lampShadows: IUniform<Texture | null>;
  /** Texels across one face of a lamp's shadow. */
  readonly lampShadowSize: IUniform<number>;
  /** The way to the moon, and its brightness. */
  readonly moon: IUniform<Vector4>;
  readonly moonShadow: IUniform<Texture | null>;
  readonly moonMatrix: IUniform<Matrix4>;
  /** Metres across one texel of the moon's shadow. */
  readonly moonTexel: IUniform<number>;
  readonly air: IUniform<Texture | null>;
  readonly airCorner: IUniform<Vector3>;
  readonly airSize: IUniform<Vector3>;
  /** The `Climate`, which fills the same box as the air. */
  readonly hues: IUniform<Texture | null>;
  readonly fogs: IUniform<Texture | null>;
  /** The lit fog before the eye, and the depths at which rain is stopped. */
  readonly mist: IUniform<Texture | null>;
  readonly shelter: IUniform<Texture | null>;
  /** A pixel's share of the screen's width and height, whether fog is in sight, and the level's hardest rain. */
  readonly weather: IUniform<Vector4>;
  /** The colour of the water that the eye is in, and the height of its surface. */
  readonly murk: IUniform<Vector4>;
  /** Seconds. */
  readonly time: IUniform<number>;
  /** How much of their flicker flames keep, from 0 to 1. */
  readonly flicker: IUniform<number>;
  /** Added to the ambient light of the picture, for the editor. */
  readonly workLight: IUniform<number>;
  /** Draws the light that falls on each surface, as the game counts it, instead of the picture. */
  readonly lightOnly: IUniform<boolean>;
};

export function lightingUniforms(): LightingUniforms {
  const perLamp = (): IUniform<Float32Array> => ({ value: new Float32Array(MAX_LAMPS * 4) });
  return {
    lampPlaces: perLamp(),
    lampColours: perLamp(),
    lampRooms: perLamp(),
    lampGrid: { value: null },
    lampGridFrame: { value: new Vector4() },
    lampShadows: { value: null },
    lampShadowSize: { value: 1 },
    moon: { value: new Vector4(0, 1, 0, 0) },
    moonShadow: { value: null },
    moonMatrix: { value: new Matrix4() },
    moonTexel: { value: 0 },
    air: { value: null },
    airCorner: { value: new Vector3() },
    airSize: { value: new Vector3(1, 1, 1) },
    hues: { value: null },
    fogs: { value: null },
    mist: { value: null },
    shelter: { value: null },
    weather: { value: new Vector4() },
    murk: { value: new Vector4(0, 0, 0, DRY) },
    time: { value: 0 },
    flicker: { value: 1 },
    workLight: { value: 0 },
    lightOnly: { value: false },
  };
}
