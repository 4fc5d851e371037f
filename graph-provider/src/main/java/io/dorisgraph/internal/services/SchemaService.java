package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** {@code g.call('dorisgraph.schema')}: a map for each label, with its keys and their types. */
final class SchemaService extends StatelessService<Object, Map<String, Object>> {

  private final Store store;

  SchemaService(Store store) {
    super("dorisgraph.schema", Service.Type.Start, ImmutableMap.of());
    this.store = store;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Map<String, Object>> execute(ServiceCallContext context, Map given) {
    Parameters.of(this, given);
    Workspace workspace = Workspace.of(source(context).getGraph());
    List<Map<String, Object>> labels = new ArrayList<>();
    for (Entity entity : Entity.values()) {
      ElementCounts counts = new ElementCounts(store, workspace, entity);
      ListMultimap<String, ElementCounts.Group> groups = counts.groups();
      Map<String, Map<String, Map<String, Long>>> keys = counts.keys(groups.keySet());
      for (String label : groups.keySet()) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("kind", entity.noun());
        entry.put("label", label);
        entry.put("count", groups.get(label).stream().mapToLong(ElementCounts.Group::count).sum());
        entry.put("keys", keys.getOrDefault(label, Map.of()));
        if (entity == Entity.EDGE) {
          entry.put(
              "ends",
              groups.get(label).stream()
                  .map(
                      group ->
                          new LinkedHashMap<>(
                              ImmutableMap.of(
                                  "from",
                                  group.ends().get(0),
                                  "to",
                                  group.ends().get(1),
                                  "count",
                                  group.count())))
                  .toList());
        }
        labels.add(entry);
      }
    }
    return CloseableIterator.of(labels.iterator());
  }
}
