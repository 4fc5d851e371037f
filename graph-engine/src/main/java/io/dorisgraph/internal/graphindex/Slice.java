package io.dorisgraph.internal.graphindex;

import org.jspecify.annotations.Nullable;

/**
 * A run of vertices within an array that nobody may change. A reader owns one, and has it filled.
 */
public final class Slice {
  private static final int[] NONE = {};

  public int[] vertices = NONE;
  public int from;
  public int to;

  /** Null where the edges are numbered by their positions. */
  private int @Nullable [] edges;

  public int size() {
    return to - from;
  }

  /** In a list of neighbours, the number of the edge that leads to the vertex at a position. */
  public int edge(int position) {
    return edges == null ? position : edges[position];
  }

  /** In a list of neighbours, the first position from one on whose vertex is not less than this. */
  public int search(int start, int vertex) {
    int low = start;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (vertices[middle] < vertex) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void set(int[] someVertices, int @Nullable [] theirEdges, int start, int end) {
    vertices = someVertices;
    edges = theirEdges;
    from = start;
    to = end;
  }
}
