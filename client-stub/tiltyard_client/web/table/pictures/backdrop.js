// The map's picture. It is a layer of its own under the drawing, so that panning moves it without painting it again.

/** @import {Field} from '../../shared/types.js' */
/** @import {Camera} from '../map/camera.js' */

/** The style that lays a picture over all of a field. @param {Pick<Field, 'width' | 'height'>} field @param {Camera} camera */
export function overTheField({width, height}, camera) {
  const [x, y] = camera.pixel([0, 0]);
  // A browser draws such a layer at one size. This keeps that size within a factor of two of what shows.
  const drawn = 2 ** Math.ceil(Math.log2(camera.scale));
  return {
    width: `${width * drawn}px`,
    height: `${height * drawn}px`,
    transform: `translate(${x}px, ${y}px) scale(${camera.scale / drawn})`,
  };
}

/** @param {{field: Field, camera: Camera}} props */
export function Backdrop({field, camera}) {
  const {image} = field;
  const style = overTheField(field, camera);
  return <img key={image} class="backdrop" src={`..${image}`} alt="" decoding="async" style={style} />;
}
