package io.dorisgraph.internal.store.catalog;

import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.VariableTable;

/**
 * Removes the variables and views under the name of a dropped world. They are no part of any
 * commit, so a kill may have left them for the next world of that name.
 */
public record WorldLeftovers(Tables tables, ViewCatalog views) {
  public void clear(String world) {
    new VariableTable(tables, world).clear();
    views.reload();
    views.of(world).forEach(views::drop);
  }
}
