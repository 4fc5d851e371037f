package io.dorisgraph.internal.row;

import io.dorisgraph.internal.value.Attributes;

/** A row of entity_common. */
public record VertexRow(String id, String label, Attributes attributes, long commit)
    implements ElementRow {
  @Override
  public Entity entity() {
    return Entity.VERTEX;
  }

  @Override
  public VertexRow with(Attributes changed) {
    return new VertexRow(id, label, changed, UNCOMMITTED);
  }

  @Override
  public boolean isVersionOf(ElementRow other) {
    return other instanceof VertexRow vertex && id.equals(vertex.id) && label.equals(vertex.label);
  }
}
