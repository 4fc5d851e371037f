package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.index.LookupIndex;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.catalog.IndexCatalog;
import io.dorisgraph.internal.structure.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The services {@code dorisgraph.index.*}, each of which gives a map for each index. */
final class IndexServices {
  private static final String NAME = "The name of an index.";

  /** An index that this process is making, and how many vertices of how many it has read. */
  private record Build(Index index, AtomicLong done, long total) {}

  private final Set<Build> builds = ConcurrentHashMap.newKeySet();
  private final Store store;
  private final Search search;

  IndexServices(Store store, Search search) {
    this.store = store;
    this.search = search;
  }

  List<MapService> all() {
    return List.of(
        new MapService("index.create", Role.ADMIN, IndexRequest.PARAMETERS, this::create),
        new MapService("index.list", Role.READER, ImmutableMap.of("name", NAME), this::list),
        new MapService(
            "index.rebuild",
            Role.ADMIN,
            ImmutableMap.of("name", NAME + " By default, all."),
            this::rebuild),
        new MapService("index.drop", Role.ADMIN, ImmutableMap.of("name", NAME), this::drop));
  }

  private List<Map<String, Object>> create(Workspace workspace, Parameters given) {
    store.catchUp();
    Index index = new IndexRequest(store, workspace, given).index();
    if (index instanceof SearchIndex searchIndex) {
      search.checkIsBacked(searchIndex, store.worlds().present(index.world()));
    }
    if (index instanceof LookupIndex lookup) {
      store.prepareFor(lookup);
    }
    return List.of(build(workspace, index, false));
  }

  private List<Map<String, Object>> rebuild(Workspace workspace, Parameters given) {
    return chosen(workspace, given).stream().map(index -> build(workspace, index, true)).toList();
  }

  private Map<String, Object> build(Workspace workspace, Index index, boolean again) {
    // The vertices are read for the tables, and when embedded once more for Lucene.
    Build build =
        new Build(
            index,
            new AtomicLong(),
            store.searchIndexes(index.world()).size()
                * (store.has(EngineFeature.SEARCH_INDEXES) ? 1 : 2));
    builds.add(build);
    try {
      if (again) {
        store.indexChanges().renew(index, build.done()::addAndGet);
      } else {
        search.prune();
        store.indexChanges().create(index, build.done()::addAndGet);
      }
      if (index instanceof SearchIndex searchIndex) {
        search.build(searchIndex, again, build.done()::addAndGet);
      } else {
        store.valueTables().build((LookupIndex) index);
      }
    } finally {
      builds.remove(build);
    }
    workspace.endLastingWrite();
    return ready(index);
  }

  private List<Map<String, Object>> list(Workspace workspace, Parameters given) {
    Optional<String> name = given.optional("name", "text", Parameters::text);
    Map<String, Map<String, Object>> underWay = new LinkedHashMap<>();
    for (Build build : builds) {
      if (build.index().world().equals(workspace.name())
          && name.map(build.index().name()::equals).orElse(true)) {
        Map<String, Object> fields = describe(build.index(), "building");
        fields.put(
            "percent", (int) Math.min(99, 100 * build.done().get() / Math.max(1, build.total())));
        underWay.put(build.index().name(), fields);
      }
    }
    List<Index> others =
        name.isPresent() && !underWay.isEmpty() ? List.of() : chosen(workspace, given);
    return Stream.concat(
            others.stream()
                .filter(index -> !underWay.containsKey(index.name()))
                .map(index -> ready(index)),
            underWay.values().stream())
        .toList();
  }

  private List<Map<String, Object>> drop(Workspace workspace, Parameters given) {
    given.required("name", "text", Parameters::text);
    Index index = chosen(workspace, given).get(0);
    store.indexChanges().drop(index);
    workspace.endLastingWrite();
    store.valueTables().prune();
    search.prune();
    return List.of(describe(index, "dropped"));
  }

  private List<Index> chosen(Workspace workspace, Parameters given) {
    store.catchUp();
    IndexCatalog indexes = store.indexes();
    return given
        .optional("name", "text", Parameters::text)
        .map(name -> List.of(indexes.named(workspace.name(), name)))
        .orElseGet(() -> indexes.of(workspace.name(), Index.class));
  }

  private Map<String, Object> ready(Index index) {
    Map<String, Object> fields = describe(index, "ready");
    fields.put("size", store.searchIndexes(index.world()).size(index));
    return fields;
  }

  private static Map<String, Object> describe(Index index, String state) {
    Map<String, Object> fields =
        new LinkedHashMap<>(ImmutableMap.of("name", index.name(), "type", index.type()));
    fields.putAll(index.settings());
    fields.put("state", state);
    return fields;
  }
}
