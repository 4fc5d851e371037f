package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.metadata.HistoryEntry;
import io.dorisgraph.internal.metadata.HistorySubject;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** {@code g.V('a').call('dorisgraph.history')}: the events of each element, newest first. */
final class HistoryService extends StatelessService<Object, Object> {
  private static final int ELEMENTS_AT_ONCE = 1_000;

  private final Store store;

  HistoryService(Store store) {
    super(
        "dorisgraph.history",
        Service.Type.Barrier,
        ImmutableMap.of("limit", "The most events to give of each element."));
    this.store = store;
  }

  @Override
  public int getMaxBarrierSize() {
    return ELEMENTS_AT_ONCE;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Object> execute(
      ServiceCallContext context, TraverserSet<Object> starts, Map given) {
    Workspace workspace = Workspace.of(source(context).getGraph());
    workspace.require(Role.READER);
    List<Traverser.Admin<Object>> asked = List.copyOf(starts);
    List<HistorySubject> subjects = asked.stream().map(each -> subject(each.get())).toList();
    Iterator<HistoryEntry> events =
        store.history().of(workspace.at(), subjects, Parameters.of(this, given).limit());
    return CloseableIterator.of(
        Iterators.transform(
            events,
            event ->
                context.split(
                    asked.get(event.place()),
                    WorldMaps.event(subjects.get(event.place()).id(), event))));
  }

  /** An id can stand for an element that has been removed. */
  private HistorySubject subject(@Nullable Object start) {
    if (start instanceof Vertex || start instanceof Edge) {
      return new HistorySubject(
          start instanceof Vertex ? Entity.VERTEX : Entity.EDGE, ((Element) start).id().toString());
    } else if (start != null && Ids.isAllowed(start)) {
      return new HistorySubject(null, start.toString());
    }
    throw new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        getName()
            + " takes vertices, edges or their ids, not "
            + Texts.quote(String.valueOf(start)));
  }
}
