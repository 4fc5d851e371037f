package io.dorisgraph.internal.row;

import io.dorisgraph.internal.value.Attributes;

/** A row of entity_edge. */
public record EdgeRow(
    String id, String label, End source, End target, Attributes attributes, long commit)
    implements ElementRow {
  @Override
  public Entity entity() {
    return Entity.EDGE;
  }

  @Override
  public EdgeRow with(Attributes changed) {
    return new EdgeRow(id, label, source, target, changed, UNCOMMITTED);
  }

  @Override
  public boolean isVersionOf(ElementRow other) {
    return other instanceof EdgeRow edge
        && id.equals(edge.id)
        && label.equals(edge.label)
        && source.equals(edge.source)
        && target.equals(edge.target);
  }

  /** The id at the other end than the one that a field names. */
  public String farId(Field near) {
    return (near == Field.SOURCE_ID ? target : source).id();
  }
}
