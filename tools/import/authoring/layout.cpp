#include <sprawl/import/authoring/prefabs.h>
#include <sprawl/import/authoring/reading.h>
#include <sprawl/import/authoring/templates.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/import/style_file.h>

#include <set>

namespace sprawl::import::authoring {
namespace {

constexpr std::uint64_t kVersion = 1;

std::unexpected<Error> too_much_text(const std::filesystem::path& path) {
    return fail(ErrorCode::bad_input, path.native(), ": the world's TOML files are past the limit of 32 MB together");
}

CityPlan read_city(const Value& table) {
    constexpr std::string_view kKeys[] = {"generate", "seed", "map", "bbox", "fonts", "style"};
    refuse_unknown_keys(table, kKeys, "in [city]");
    const Value *km = table.find("generate"), *seed = table.find("seed");
    const Value *map = table.find("map"), *bbox = table.find("bbox"), *fonts = table.find("fonts");
    if ((km == nullptr) == (map == nullptr)) table.place.refuse("[city] needs either 'generate' or 'map'");
    if (seed && !km) seed->place.refuse("'seed' goes only with 'generate'");
    if (bbox && !map) bbox->place.refuse("'bbox' goes only with 'map'");
    if (fonts && !map) fonts->place.refuse("'fonts' goes only with 'map'");

    CityPlan plan{.place = (km ? km : map)->place, .hash = table.hash()};
    if (km) plan.generated = {.km = km->number({city::kMinGeneratedKm, city::kMaxGeneratedKm})};
    if (seed) plan.generated->seed = seed->whole(0, INT64_MAX);
    const Value* style = table.find("style");
    if (style && has_suffix(style->text(), ".toml")) plan.style_file = style->path();
    const std::string_view name = style ? std::string_view{style->text()} : kDefaultStyle;
    plan.style =
        (style ? *style : table)
            .place.check(read_style(plan.style_file.empty() ? name : std::string_view{plan.style_file.native()}));
    if (map) plan.map = map->path();
    for (const Value& font : fonts ? fonts->one_or_more() : std::span<const Value>{}) plan.fonts.push_back(font.path());
    if (bbox) {
        const std::vector<double> sides = bbox->numbers(4, {-180, 180}, "[west, south, east, north] in degrees");
        plan.bbox = {sides[0], sides[1], sides[2], sides[3]};
    }
    return plan;
}

// Tables whose names are unique across all of the files.
struct Definitions {
    std::string_view what;
    Tables tables;
    std::map<std::string_view, Place> places;

    void add(const Value* section) {
        for (const Value& table : section ? section->table() : std::span<const Value>{}) {
            if (table.type != Value::Type::table) {
                table.place.refuse("each ", what, " has a name: put '", table.key, "' under [", what, ".NAME]");
            }
            check_name(table.key, table.place);
            const auto [first, is_new] = places.try_emplace(table.key, table.place);
            if (!is_new)
                table.place.refuse("the ", what, " '", table.key, "' is already defined at ", first->second.text());
            tables.push_back(&table);
        }
    }
};

class LayoutReader {
public:
    explicit LayoutReader(const ReadText& read) : read_{read} {}

    std::unique_ptr<Reading> read(const std::filesystem::path& path) {
        open(path, nullptr);
        // Reading a file may add more.
        for (std::size_t index = 0; index < documents_.size(); ++index) read_top(documents_[index], index == 0);
        declare_types();
        resolve_prefabs(prefabs_.tables, nodes_.tables, vocabulary_, *layout_);
        for (const Value* table : templates_.tables) layout_->templates.push_back(read_template(*table, vocabulary_));
        layout_->models = std::move(vocabulary_.models);
        return std::move(reading_);
    }

private:
    void open(const std::filesystem::path& path, const Place* includer) {
        const auto checked = [&]<class T>(Result<T> result) {
            if (!result && includer == nullptr) throw Refusal{result.error()};
            return includer ? includer->check(std::move(result)) : *std::move(result);
        };
        if (!opened_.insert(std::filesystem::weakly_canonical(path)).second) return;
        const std::string text = checked(read_(path));
        bytes_ += text.size();
        if (bytes_ > kMostTomlBytes) checked(Result<int>{too_much_text(path)});
        documents_.push_back(parse_toml(text, layout_->files.emplace_back(path)));
    }

    void read_top(const Value& top, bool is_first) {
        if (const Value* version = top.find("version")) {
            check_version(*version, kVersion);
        } else if (is_first) {
            top.place.refuse("a world starts with the line: version = ", kVersion);
        }
        constexpr std::string_view kKeys[] = {"version", "include", "quests", "attribution", "city",
                                              "type",    "prefab",  "node",   "template"};
        refuse_unknown_keys(top, kKeys, "at the top of the file");

        if (const Value* attribution = top.find("attribution")) layout_->attributions.push_back(attribution->text());
        if (const Value* quests = top.find("quests")) {
            for (const Value& quest : quests->one_or_more()) declare_quest(quest);
        }
        if (const Value* city = top.find("city")) {
            if (layout_->city) city->place.refuse("the world already has a city, at ", layout_->city->place.text());
            layout_->city = read_city(*city);
        }
        types_.add(top.find("type"));
        prefabs_.add(top.find("prefab"));
        nodes_.add(top.find("node"));
        templates_.add(top.find("template"));
        if (const Value* includes = top.find("include")) {
            for (const Value& include : includes->one_or_more()) {
                if (!has_suffix(include.path(), ".toml")) include.refuse_wanting("a .toml file");
                open(include.path(), &include.place);
            }
        }
    }

    void declare_quest(const Value& quest) {
        const std::string& name = quest.text();
        check_name(name, quest.place);
        if (name == "exterior" || name == "interior") quest.place.refuse("a quest cannot be named ", quest.shown());
        if (vocabulary_.quests.try_emplace(name, layout_->quests.size()).second) layout_->quests.push_back(name);
    }

    void declare_types() {
        for (DataType& type : built_in_types(vocabulary_.quests)) declare(std::move(type));
        for (const Value* table : types_.tables) {
            if (is_built_in_type(table->key) || vocabulary_.data_type_names.contains(table->key)) {
                table->place.refuse("the type '", table->key, "' is built in; choose another name");
            }
            for (const Value& property : table->table()) {
                if (!is_data_node_key(property.key)) continue;
                property.place.refuse("'", property.key, "' is a key of every node, so it cannot be a property");
            }
            declare(read_own_type(*table));
        }
    }

    void declare(DataType type) {
        vocabulary_.data_type_names.emplace(type.name, vocabulary_.data_types.size());
        layout_->data_types.push_back({type.name, type.is_named_by_path});
        vocabulary_.data_types.push_back(std::move(type));
    }

    const ReadText& read_;
    std::unique_ptr<Reading> reading_ = std::make_unique<Reading>();
    Layout* layout_ = reading_->layout.get();
    std::set<std::filesystem::path> opened_;
    std::uint64_t bytes_ = 0;
    std::deque<Value>& documents_ = reading_->documents;
    Vocabulary& vocabulary_ = reading_->vocabulary;
    Definitions types_{.what = "type"};
    Definitions prefabs_{.what = "prefab"};
    Definitions nodes_{.what = "node"};
    Definitions templates_{.what = "template"};
};

}  // namespace

Result<std::string> read_text(const std::filesystem::path& path) {
    if (SPRAWL_TRY(readable_size(path)) > kMostTomlBytes) return too_much_text(path);
    const auto bytes = SPRAWL_TRY(read_file(path, kMostTomlBytes));
    return std::string{bytes.begin(), bytes.end()};
}

std::unique_ptr<Reading> read_layout(const std::filesystem::path& path, const ReadText& read) {
    return LayoutReader{read}.read(path);
}

}  // namespace sprawl::import::authoring
