// Binary search, since every frame looks things up in lists of thousands.

/**
 * The index of the last item whose key is at most `limit`, or -1. The keys must not fall.
 * @template T
 * @param {readonly T[]} items
 * @param {(item: T) => number} key
 * @param {number} limit
 */
export function lastUpTo(items, key, limit) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(/** @type {T} */ (items[middle])) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
