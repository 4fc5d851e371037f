package io.dorisgraph.internal.services;

import com.google.common.collect.Streams;
import io.dorisgraph.internal.analytics.AlgorithmHost;
import io.dorisgraph.internal.cypher.host.Cypher;
import io.dorisgraph.internal.cypher.host.Procedures;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.views.Views;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** All the {@code dorisgraph.*} services. */
public final class Services {
  private Services() {}

  public static void register(Database database, Views views, VertexLookup lookup) {
    Store store = database.store();
    Search search = database.search();
    Stream.<List<? extends Service.ServiceFactory<?, ?>>>of(
            List.of(
                new ExplainService(store.dialect()),
                new SchemaService(store),
                new ShortestPathService(),
                new HistoryService(store)),
            new WorldServices(store, search, database.settings().world()).all(),
            new MergeServices(store, lookup).all(),
            AlgorithmServices.all(AlgorithmHost.of(database)),
            ViewServices.all(views),
            new IndexServices(store, search).all(),
            SearchService.all(search, store.writers()),
            new QueryServices(database.queries()).all())
        .flatMap(List::stream)
        .forEach(database.services()::registerService);
    database
        .services()
        .registerService(
            new CypherService(new Cypher(database, () -> procedures(database.services()))));
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The list of services needs no context.
  private static List<Procedure> procedures(ServiceRegistry registry) {
    Iterator<String> names = registry.execute(null, Map.of());
    return Procedures.all(
        Streams.stream(names).filter(name -> !name.equals(CypherService.NAME)).toList());
  }
}
