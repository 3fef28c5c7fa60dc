import { Matrix4, Vector3, Vector4, type IUniform, type Texture } from 'three';

/**
 * Each lamp takes three of the 224 uniform vectors that WebGL2 guarantees, and one bit in each cell of the light grid.
 */
export const MAX_LAMPS = 64;

/** How many times the contrast of a town halves in each metre of its air. */
export const TOWN_HAZE = 0.026;

/** The water height in `murk` when the camera is not under water. */
export const NOT_UNDERWATER = -1e6;

/**
 * The uniforms that all lit shaders share. This is a type alias and not an interface, so that it is assignable to a
 * record of uniforms.
 */
export type LightingUniforms = {
  /** For each lamp: x, y, z and radius. */
  readonly lampPlaces: IUniform<Float32Array>;
  /** For each lamp: the flickering colour, and the steady power that the simulation counts. */
  readonly lampColours: IUniform<Float32Array>;
  /** For each lamp: the aim and the spread of its `Beam`. */
  readonly lampBeams: IUniform<Float32Array>;
  /** Two masks of 64 lamps: the spotlights that may light what is visible, and those of them whose shafts are drawn. */
  readonly spotlights: IUniform<Uint32Array>;
  /** The tangents of half the field of view across and up, the time, and the number of steps through a shaft. */
  readonly shafts: IUniform<Vector4>;
  readonly bounceMaps: IUniform<Texture | null>;
  readonly lampGrid: IUniform<Texture | null>;
  /** The light grid's lowest corner, and its cells per metre. */
  readonly lampGridFrame: IUniform<Vector4>;
  readonly lampShadows: IUniform<Texture | null>;
  /** The width in texels of one cube face of a lamp's shadow. */
  readonly lampShadowSize: IUniform<number>;
  /** The direction to the moon, and its brightness. */
  readonly moon: IUniform<Vector4>;
  readonly moonShadow: IUniform<Texture | null>;
  readonly moonMatrix: IUniform<Matrix4>;
  /** The width in metres of one texel of the moon's shadow map. */
  readonly moonTexel: IUniform<number>;
  /** The texture of the `AmbientVolume`, with its lowest corner and its size in metres. */
  readonly air: IUniform<Texture | null>;
  readonly airCorner: IUniform<Vector3>;
  readonly airSize: IUniform<Vector3>;
  /** The `WeatherVolumes`, which fill the same box as `air`. */
  readonly hues: IUniform<Texture | null>;
  readonly fogs: IUniform<Texture | null>;
  /** The textures of the `GasVolume`. */
  readonly gasExtinction: IUniform<Texture | null>;
  readonly gasColours: IUniform<Texture | null>;
  /** Their lowest corner, and the blend between the two times that `gasExtinction` holds. */
  readonly gasCorner: IUniform<Vector4>;
  /** Their size in metres, which is 0 with no gas, and the gases' froxels up the screen, which are 0 with none in sight. */
  readonly gasSize: IUniform<Vector4>;
  /** The froxel atlas of `VolumetricFog`, and the rain's occlusion map. */
  readonly mist: IUniform<Texture | null>;
  readonly shelter: IUniform<Texture | null>;
  /** The reciprocals of the screen's width and height in pixels, 1 if fog is visible, and the level's heaviest rain. */
  readonly weather: IUniform<Vector4>;
  /** The colour of the water that the camera is in, and the height of its surface. */
  readonly murk: IUniform<Vector4>;
  /** The texture of the `CharVolume`. */
  readonly burns: IUniform<Texture | null>;
  /** The bodies of deep water that are in sight, and their number. */
  readonly deepWaters: IUniform<Texture | null>;
  readonly deepWaterCount: IUniform<number>;
  /** How many times contrast halves in each metre of outdoor air. */
  readonly haze: IUniform<number>;
  /** The time in seconds for animated effects. It runs backwards during a rewind. */
  readonly time: IUniform<number>;
  /** The strength of the flames' flicker, from 0 to 1. */
  readonly flicker: IUniform<number>;
  /** Extra ambient light, for the editor. */
  readonly workLight: IUniform<number>;
  /** Debug mode that draws the light on each surface, as the simulation counts it. */
  readonly lightOnly: IUniform<boolean>;
};

export function lightingUniforms(): LightingUniforms {
  const perLamp = (): IUniform<Float32Array> => ({ value: new Float32Array(MAX_LAMPS * 4) });
  return {
    lampPlaces: perLamp(),
    lampColours: perLamp(),
    lampBeams: perLamp(),
    spotlights: { value: new Uint32Array(4) },
    shafts: { value: new Vector4(1, 1, 0, 1) },
    bounceMaps: { value: null },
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
    gasExtinction: { value: null },
    gasColours: { value: null },
    gasCorner: { value: new Vector4() },
    gasSize: { value: new Vector4(0, 0, 0, 0) },
    mist: { value: null },
    shelter: { value: null },
    weather: { value: new Vector4() },
    murk: { value: new Vector4(0, 0, 0, NOT_UNDERWATER) },
    burns: { value: null },
    deepWaters: { value: null },
    deepWaterCount: { value: 0 },
    haze: { value: TOWN_HAZE },
    time: { value: 0 },
    flicker: { value: 1 },
    workLight: { value: 0 },
    lightOnly: { value: false },
  };
}
