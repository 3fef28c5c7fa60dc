import { deliveryLayers } from './deliveries.ts';
import type { Layer, Scene } from './layer.ts';
import { linkLayers } from './links.ts';
import { markerLayer } from './markers.ts';
import { reachLayer } from './reach.ts';
import { sketchLayers } from './sketches.ts';

/** Builds all the layers, topmost first. The legend lists them in the same order. */
export function layersOf(frame: Scene): Layer[] {
  return [
    ...deliveryLayers(frame),
    reachLayer(frame),
    markerLayer(frame),
    ...sketchLayers(frame),
    ...linkLayers(frame),
  ];
}
