#include "front_end.h"

#include "clang_program.h"
#include "translate/entry_points.h"
#include "translate/refusal.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/FileManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Tooling/Tooling.h>

#include <stdexcept>

namespace sprawl::shaderc {
namespace {

/// What goes wrong inside the language's own headers is reported where the user called them.
void blame_the_caller(Refusal& refusal, const clang::SourceManager& sources) {
    while (!refusal.calls.empty()) {
        const llvm::StringRef file = sources.getFilename(sources.getExpansionLoc(refusal.place));
        if (!file.contains("/sprawl/shader/") && !file.contains("/sprawl/math/")) return;
        refusal.place = refusal.calls.front();
        refusal.calls.erase(refusal.calls.begin());
    }
}

class EntryTranslator : public clang::ASTConsumer {
public:
    EntryTranslator(const std::vector<std::string>& wanted, std::vector<Entry>& entries)
        : wanted_{wanted}, entries_{entries} {}

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        for (const clang::Decl* declaration : group) collect(*declaration);
        return true;
    }

    // Declarations from the precompiled header hold no entry points.
    void HandleInterestingDecl(clang::DeclGroupRef) override {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        clang::DiagnosticsEngine& diagnostics = context.getDiagnostics();
        if (diagnostics.hasErrorOccurred()) return;
        const unsigned error = diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0");
        const unsigned note = diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Note, "called from here");
        for (const clang::FunctionDecl* function : functions_) {
            try {
                entries_.push_back(translate_entry_point(*function));
            } catch (Refusal& refusal) {
                blame_the_caller(refusal, context.getSourceManager());
                diagnostics.Report(refusal.place, error) << refusal.message;
                for (const clang::SourceLocation call : refusal.calls) diagnostics.Report(call, note);
            }
        }
    }

private:
    void collect(const clang::Decl& declaration) {
        if (const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(&declaration)) {
            for (const clang::Decl* inner : scope->decls()) collect(*inner);
        }
        const clang::FunctionDecl* function = declaration.getAsFunction();
        if (function == nullptr || !function->isThisDeclarationADefinition() || !is_entry_point(*function)) return;
        const bool is_wanted = wanted_.empty() || llvm::is_contained(wanted_, function->getNameAsString()) ||
                               llvm::is_contained(wanted_, function->getQualifiedNameAsString());
        if (is_wanted && function->getASTContext().getSourceManager().isInMainFile(function->getLocation()))
            functions_.push_back(function);
    }

    const std::vector<std::string>& wanted_;
    std::vector<Entry>& entries_;
    std::vector<const clang::FunctionDecl*> functions_;
};

class TranslateAction : public clang::ASTFrontendAction {
public:
    explicit TranslateAction(std::unique_ptr<EntryTranslator> translator) : translator_{std::move(translator)} {}

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
        return std::move(translator_);
    }

private:
    // The program is about to end, and taking the tree apart is slow.
    bool BeginInvocation(clang::CompilerInstance& compiler) override {
        compiler.getFrontendOpts().DisableFree = true;
        return true;
    }

    std::unique_ptr<EntryTranslator> translator_;
};

bool run_clang(std::unique_ptr<clang::FrontendAction> action, const std::string& file,
               std::vector<std::string> arguments) {
    const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions{});
    if (auto found = files->getFileRef(file, true); !found) {
        throw std::runtime_error{"cannot read " + file + ": " + llvm::toString(found.takeError())};
    }
    // The driver finds its headers from its own path. Warnings are left to the host's compiler, except those that
    // prove a result undefined, and so free to differ on the GPU.
    arguments.insert(arguments.begin(),
                     {clang_program(), "-std=c++23", "-DSPRAWL_SHADERC", "-ferror-limit=0", "-Wno-everything",
                      "-Werror=array-bounds", "-Werror=division-by-zero", "-Werror=return-type",
                      "-Werror=shift-count-overflow", "-Werror=shift-count-negative", "-Werror=uninitialized"});
    arguments.push_back(file);
    return clang::tooling::ToolInvocation{std::move(arguments), std::move(action), files.get()}.run();
}

}  // namespace

std::optional<std::vector<Entry>> translate_file(const std::string& file, const std::vector<std::string>& names,
                                                 std::vector<std::string> arguments) {
    std::vector<Entry> entries;
    auto action = std::make_unique<TranslateAction>(std::make_unique<EntryTranslator>(names, entries));
    arguments.insert(arguments.end(), {"-fsyntax-only", "-x", "c++"});
    if (!run_clang(std::move(action), file, std::move(arguments))) return std::nullopt;
    return entries;
}

bool precompile(const std::string& header, const std::string& output, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-c", "-fpch-instantiate-templates", "-o", output, "-x", "c++-header"});
    return run_clang(std::make_unique<clang::GeneratePCHAction>(), header, std::move(arguments));
}

}  // namespace sprawl::shaderc
