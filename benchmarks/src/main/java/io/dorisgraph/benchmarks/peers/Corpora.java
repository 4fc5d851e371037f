package io.dorisgraph.benchmarks.peers;

import com.google.common.primitives.Floats;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.benchmarks.graphs.Corpus;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.List;
import org.apache.commons.configuration2.Configuration;

/** A corpus in DorisGraph. */
public final class Corpora {
  private Corpora() {}

  /** Loads it and opens it, with no index yet and no cache of results. */
  public static DorisGraph open(Site site, Corpus corpus, boolean withVectors) {
    Configuration settings = DorisGraphs.settings(site);
    try (Store store = Store.open(StoreSettings.of(settings));
        BulkLoad load = store.newLoad(site.name())) {
      for (int i = 0; i < corpus.size(); i++) {
        Attributes attributes =
            with(with(Attributes.NONE, "body", corpus.text(i)), "shelf", corpus.shelf(i));
        load.addVertex(
            Corpus.id(i),
            "document",
            withVectors
                ? with(attributes, "embedding", Floats.asList(corpus.vector(i)))
                : attributes,
            i);
        int[] links = corpus.links(i);
        for (int link = 0; link < links.length; link++) {
          load.addEdge(
              i + "-" + link, "cites", Corpus.id(i), Corpus.id(links[link]), Attributes.NONE, i);
        }
      }
      load.publish((document, field) -> Corpus.id((int) document));
    }
    settings.setProperty(DorisGraph.WORLD, site.name());
    settings.setProperty(DorisGraph.CACHE_RESULTS, false);
    return DorisGraph.open(settings);
  }

  private static Attributes with(Attributes attributes, String key, Object value) {
    return attributes.with(key, List.of(StoredProperty.of(value)));
  }
}
