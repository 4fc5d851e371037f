package io.dorisgraph.internal.store;

import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Form;
import java.util.List;

/** Puts properties in the form that a world with these indexes stores, or refuses them. */
public record Storing(Tables tables, List<SearchIndex> indexes, Form form, long maxCharacters) {
  Change apply(Change change) {
    return change.mapAttributes(attributes -> apply(change.entity(), change.id(), attributes));
  }

  public Attributes apply(Entity entity, String id, Attributes attributes) {
    for (SearchIndex index : indexes) {
      if (entity == Entity.VERTEX && index instanceof VectorIndex vectors) {
        vectors.vectorOf(id, attributes);
      }
    }
    Attributes stored = tables.asStored(attributes, entity == Entity.VERTEX ? form : Form.PLAIN);
    stored.document().checkLength(maxCharacters);
    return stored;
  }
}
