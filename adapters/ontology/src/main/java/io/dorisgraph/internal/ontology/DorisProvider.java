package io.dorisgraph.internal.ontology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.layout.doris.DorisDatabases;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.ontology.OntologyStorageAdapter;
import io.dorisgraph.ontology.OntologyStorageProvider;
import java.net.URLEncoder;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;

/** Keeps each project in a database of its own on Doris. */
public final class DorisProvider implements OntologyStorageProvider {
  @Override
  public String name() {
    return "doris";
  }

  @Override
  public OntologyStorageAdapter open(Map<String, String> given) {
    ProviderSettings settings =
        ProviderSettings.of(
            name(),
            given,
            "fe-host",
            "fe-port",
            "user",
            "password",
            "password-file",
            "url-parameters",
            "writers",
            "buckets",
            "replicas");
    return new GraphOntology(new Projects(new Databases(settings), settings));
  }

  private static final class Databases implements ProjectDatabases {
    private final String hosts;
    private final String parameters;
    private final String password;
    private final TableOptions options;
    private final Writers writers;
    private final DorisDatabases admin;

    Databases(ProviderSettings settings) {
      int port = settings.smallNumber("fe-port", 9030);
      String given =
          settings
              .text("fe-host")
              .orElseThrow(
                  () ->
                      settings.invalid(
                          "fe-host",
                          "is missing; give the host of a front end, or several with commas"));
      if (!given.matches("[\\w.:\\[\\], -]+")) {
        throw settings.invalid("fe-host", "takes names of hosts, without a scheme or a path");
      }
      this.hosts =
          Splitter.on(',')
              .trimResults()
              .splitToStream(given)
              .map(host -> host.matches(".*[^:]:\\d+") ? host : host + ":" + port)
              .collect(joining(","));
      this.parameters =
          "?user="
              + URLEncoder.encode(settings.text("user").orElse("root"), UTF_8)
              + "&"
              + settings.text("url-parameters").orElse("");
      this.password =
          settings.password("password", "password-file", "DORISGRAPH_PASSWORD").orElse("");
      TableOptions usual = TableOptions.DEFAULT;
      this.options =
          new TableOptions(
              settings.smallNumber("buckets", usual.buckets()),
              settings.smallNumber("replicas", usual.replicas()),
              usual.colocateWith());
      this.writers =
          Enums.getIfPresent(
                  Writers.class, Ascii.toUpperCase(settings.text("writers").orElse("shared")))
              .toJavaUtil()
              .orElseThrow(() -> settings.invalid("writers", "takes shared or exclusive"));
      try {
        this.admin = new DorisDatabases(DorisUrl.parse(url(DorisDatabases.OPEN_TO_ALL)), password);
      } catch (DorisGraphException e) {
        throw new DorisGraphException(
            ErrorCode.ADAPTER_UNAVAILABLE,
            "the adapter ontology cannot use Doris (%s); check its settings %s, 'fe-port', 'user' and 'password'"
                .formatted(
                    Splitter.on("; ").split(e.detail()).iterator().next(),
                    Texts.quote(settings.fullName("fe-host"))),
            e);
      }
    }

    @Override
    public boolean has(String database) {
      return admin.hasGraph(database);
    }

    @Override
    public void make(String database) {
      admin.create(database);
      Setup.run(StoreSettings.of(new MapConfiguration(settings(database))), options, writers);
    }

    @Override
    public Map<String, String> settings(String database) {
      return Map.of(DorisGraph.URL, url(database), DorisGraph.PASSWORD, password);
    }

    @Override
    public void close() {
      admin.close();
    }

    private String url(String database) {
      return DorisUrl.PREFIX + hosts + "/" + database + parameters;
    }
  }
}
