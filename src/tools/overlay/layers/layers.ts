import { deliveryLayers } from './deliveries.ts';
import type { Layer, Scene } from './layer.ts';
import { linkLayers } from './links.ts';
import { markerLayer } from './markers.ts';
import { reachLayer } from './reach.ts';
import { sketchLayers } from './sketches.ts';

/** From the top of the picture down, which is the order of the legend too. */
export function layersOf(scene: Scene): Layer[] {
  return [
    ...deliveryLayers(scene),
    reachLayer(scene),
    markerLayer(scene),
    ...sketchLayers(scene),
    ...linkLayers(scene),
  ];
}
