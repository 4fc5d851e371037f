package io.dorisgraph.internal.ontology;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.ontology.OntologyStorageAdapter;
import io.dorisgraph.ontology.OntologyStorageProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Keeps each project in a data folder of its own. */
public final class EmbeddedProvider implements OntologyStorageProvider {
  @Override
  public String name() {
    return "embedded";
  }

  @Override
  public OntologyStorageAdapter open(Map<String, String> given) {
    ProviderSettings settings = ProviderSettings.of(name(), given, "folder");
    return new GraphOntology(
        new Projects(
            new Folders(Path.of(settings.text("folder").orElse("ontology-data"))), settings));
  }

  private record Folders(Path root) implements ProjectDatabases {
    @Override
    public boolean has(String database) {
      return Files.isDirectory(root.resolve(database));
    }

    @Override
    public void make(String database) {
      // A folder is set up when it is first opened.
    }

    @Override
    public Map<String, String> settings(String database) {
      return Map.of(DorisGraph.DATA, root.resolve(database).toString());
    }
  }
}
