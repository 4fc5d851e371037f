package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** What the worlds of one open graph share. */
record Database(
    Store store,
    StoreSettings settings,
    DorisTransaction transaction,
    Prefetcher prefetcher,
    Search search,
    Function<Workspace, VertexLookup> lookups,
    ServiceRegistry services,
    DorisFeatures features,
    Configuration configuration,
    Map<Class<?>, Object> shared) {}
